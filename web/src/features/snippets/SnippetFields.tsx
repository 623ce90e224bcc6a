import { ActionIcon, Autocomplete, Group, Stack, Textarea, TextInput } from "@mantine/core";
import { ArrowUpToLineIcon } from "lucide-react";

import type { Schemas } from "@/api/client";
import type { RecordFormState } from "@/app/feature";
import { ListField } from "@/ui/ListField";

type Own = Pick<Schemas["Snippet"], "code" | "language" | "signature" | "when_to_use" | "locations">;

const LANGUAGES = ["python", "javascript", "typescript", "tsx", "go", "rust", "java", "kotlin", "csharp", "css"];
const MONOSPACE = { input: { fontFamily: "var(--mantine-font-family-monospace)", tabSize: 4 } };

export default function SnippetFields({ form }: { form: RecordFormState<Own> }) {
  return (
    <Stack gap="sm" my="xs">
      <Textarea
        label="When to use it"
        description="The need that it meets, in the words of someone asking for it."
        autosize
        {...form.getInputProps("when_to_use")}
      />
      <Textarea
        label="Code"
        required
        autosize
        minRows={6}
        maxRows={30}
        spellCheck={false}
        styles={MONOSPACE}
        {...form.getInputProps("code")}
      />
      <Group gap="xs" wrap="nowrap">
        <Autocomplete flex={1} label="Language" data={LANGUAGES} {...form.getInputProps("language")} />
        <TextInput flex={2} label="Signature" styles={MONOSPACE} {...form.getInputProps("signature")} />
      </Group>
      <ListField
        label="Locations"
        description="The code is compared with the first."
        noun="location"
        onAdd={() => form.insertListItem("locations", { repo: "", path: "", symbol: "" })}
        onRemove={(index) => form.removeListItem("locations", index)}
        rows={form.values.locations.map((_, index) => (
          <>
            <TextInput
              flex={1}
              aria-label="Repository"
              placeholder="Repository"
              {...form.getInputProps(`locations.${index}.repo`)}
            />
            <TextInput
              flex={2}
              aria-label="Path"
              placeholder="src/cart.py"
              {...form.getInputProps(`locations.${index}.path`)}
            />
            <TextInput
              flex={1}
              aria-label="Symbol"
              placeholder="Symbol"
              {...form.getInputProps(`locations.${index}.symbol`)}
            />
            <ActionIcon
              aria-label="Put this location first"
              disabled={index === 0}
              onClick={() => form.reorderListItem("locations", { from: index, to: 0 })}
            >
              <ArrowUpToLineIcon />
            </ActionIcon>
          </>
        ))}
      />
    </Stack>
  );
}
