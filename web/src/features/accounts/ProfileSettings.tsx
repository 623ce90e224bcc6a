import { Textarea } from "@mantine/core";

import { useApi, useWrite } from "@/api/queries";
import { SaveForm } from "@/ui/SaveForm";
import { Section } from "@/ui/Section";
import { Loaded } from "@/ui/states";

const QUESTIONS = [
  ["about", "Who you are", "A back-end developer, new to React"],
  ["interests", "Your interests", "Databases, type systems"],
  ["working_hours", "Your working hours", "Weekdays, 9 to 17"],
  ["answer_style", "How you like Claude to answer", "Briefly, with the conclusion first"],
] as const;

export default function ProfileSettings() {
  const save = useWrite("PATCH /api/settings/profile", { done: "Profile saved." });
  return (
    <Section
      title="Profile"
      description="Claude gets the start of each answer with a project’s primer. Nobody else sees them."
    >
      <Loaded query={useApi("GET /api/settings/profile")}>
        {(profile) => (
          <SaveForm initial={profile} write={save} onSave={(values) => save.mutate(values)}>
            {(form) =>
              QUESTIONS.map(([name, label, example]) => (
                <Textarea
                  key={name}
                  label={label}
                  placeholder={example}
                  rows={2}
                  maxLength={2000}
                  {...form.getInputProps(name)}
                />
              ))
            }
          </SaveForm>
        )}
      </Loaded>
    </Section>
  );
}
