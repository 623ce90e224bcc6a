import { Button, TextInput } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { useMutation } from "@tanstack/react-query";

import { api } from "@/api/client";
import { showError, useApi, useWrite } from "@/api/queries";
import { SaveForm } from "@/ui/SaveForm";
import { Section } from "@/ui/Section";
import { Loaded } from "@/ui/states";

export default function SearxngSettings() {
  const save = useWrite("PATCH /api/settings/web-search", { done: "Saved." });
  const test = useMutation({
    mutationFn: () => api("GET /api/web-search", { query: "postgres" }),
    onSuccess: ({ total }) => notifications.show({ message: `SearXNG answered, with ${total} results.` }),
    onError: showError,
  });
  return (
    <Section title="SearXNG" description="Gives Claude a search_web tool. The instance has to offer the JSON format.">
      <Loaded query={useApi("GET /api/settings/web-search")}>
        {({ searxng_url }) => (
          <SaveForm
            initial={{ url: searxng_url ?? "" }}
            write={save}
            onSave={({ url }) => save.mutate({ searxng_url: url.trim() || null })}
            actions={
              <Button variant="default" disabled={!searxng_url} loading={test.isPending} onClick={() => test.mutate()}>
                Test
              </Button>
            }
          >
            {(form) => (
              <TextInput
                label="SearXNG address"
                placeholder="https://search.example.com"
                {...form.getInputProps("url")}
              />
            )}
          </SaveForm>
        )}
      </Loaded>
    </Section>
  );
}
