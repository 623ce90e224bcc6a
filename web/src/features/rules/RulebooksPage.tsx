import { ActionIcon, Anchor, Button, Group, Modal, Stack, Text, Textarea, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { Link } from "@tanstack/react-router";
import { LibraryIcon, PencilIcon, PlusIcon, Trash2Icon } from "lucide-react";
import { useState } from "react";

import type { Schemas } from "@/api/client";
import { useApi, useWrite } from "@/api/queries";
import { Confirm } from "@/ui/Confirm";
import { Page } from "@/ui/Page";
import { Section } from "@/ui/Section";
import { Empty, Loaded } from "@/ui/states";

type Heading = { title: string; description: string };
type Save = (values: Heading, then: { onSuccess: () => void }) => void;

export default function RulebooksPage() {
  const create = useWrite("POST /api/rulebooks");
  const actions = <AddButton label="New rulebook" save={create.mutate} />;
  return (
    <Page title="Rulebooks" width="text" crumbs={[{ label: "Rules", to: "/rules" }]} actions={actions}>
      <Loaded query={useApi("GET /api/rulebooks")}>
        {({ items }) => (
          <Stack gap="xl">
            {items.length === 0 && (
              <Empty icon={LibraryIcon} title="No rulebooks yet">
                A rulebook holds topics, and a topic holds rules that bind all of your projects.
              </Empty>
            )}
            {items.map((book) => (
              <Rulebook key={book.id} book={book} />
            ))}
          </Stack>
        )}
      </Loaded>
    </Page>
  );
}

function Rulebook({ book }: { book: Schemas["ListedRulebook"] }) {
  const addTopic = useWrite("POST /api/rulebooks/{rulebook_id}/topics");
  return (
    <Section title={book.title} description={book.description} actions={<Controls of="rulebooks" heading={book} />}>
      {book.topics.map((topic) => (
        <Group key={topic.id} py={8} wrap="nowrap" style={{ borderTop: "1px solid var(--app-line)" }}>
          <Stack gap={0} flex={1} miw={0}>
            <Anchor size="sm" renderRoot={(props) => <Link to="/rules" search={{ topic_id: topic.id }} {...props} />}>
              {topic.title}
            </Anchor>
            <Text size="sm" c="dimmed">
              {topic.description}
            </Text>
          </Stack>
          <Text size="sm" c="dimmed">
            {topic.rule_count} {topic.rule_count === 1 ? "rule" : "rules"}
          </Text>
          <Controls of="topics" heading={topic} />
        </Group>
      ))}
      <AddButton
        label="New topic"
        variant="default"
        save={(values, then) => addTopic.mutate({ ...values, rulebook_id: book.id }, then)}
      />
    </Section>
  );
}

function AddButton({ label, variant, save }: { label: string; variant?: string; save: Save }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant={variant} leftSection={<PlusIcon size={14} />} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {open && <HeadingDialog label={label} save={save} onClose={() => setOpen(false)} />}
    </>
  );
}

function Controls({ of, heading }: { of: "rulebooks" | "topics"; heading: Heading & { id: number } }) {
  const [doing, setDoing] = useState<"edit" | "delete">();
  const update = useWrite(`PATCH /api/${of}/{id}`);
  const remove = useWrite(`DELETE /api/${of}/{id}`);
  const { id, title } = heading;
  const close = () => setDoing(undefined);
  return (
    <Group gap={2} wrap="nowrap">
      <ActionIcon aria-label={`Edit ${title}`} onClick={() => setDoing("edit")}>
        <PencilIcon />
      </ActionIcon>
      <ActionIcon aria-label={`Delete ${title}`} onClick={() => setDoing("delete")}>
        <Trash2Icon />
      </ActionIcon>
      {doing === "edit" && (
        <HeadingDialog
          label={`Edit ${title}`}
          heading={heading}
          save={(values, then) => update.mutate({ ...values, id }, then)}
          onClose={close}
        />
      )}
      {doing === "delete" && (
        <Confirm title={`Delete ${title}?`} verb="Delete" onConfirm={() => remove.mutate({ id })} onClose={close}>
          Its rules stay in force, without a topic.
        </Confirm>
      )}
    </Group>
  );
}

function HeadingDialog(props: { label: string; heading?: Heading; save: Save; onClose: () => void }) {
  const { label, heading, save, onClose } = props;
  const form = useForm({ initialValues: { title: heading?.title ?? "", description: heading?.description ?? "" } });
  return (
    <Modal opened title={label} onClose={onClose}>
      <form onSubmit={form.onSubmit((values) => save(values, { onSuccess: onClose }))}>
        <Stack gap="sm">
          <TextInput label="Title" required data-autofocus {...form.getInputProps("title")} />
          <Textarea label="Description" autosize {...form.getInputProps("description")} />
          <Button type="submit" ml="auto">
            Save
          </Button>
        </Stack>
      </form>
    </Modal>
  );
}
