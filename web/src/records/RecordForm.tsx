import { Alert, Anchor, Button, Group, Stack, Textarea } from "@mantine/core";
import { Link, useNavigate } from "@tanstack/react-router";
import { SaveIcon } from "lucide-react";
import { useEffect, useState } from "react";

import type { ApiError } from "@/api/client";
import type { AnyRecord, Kind } from "@/app/feature";
import { listPath, recordPath } from "@/app/registry";
import { Slot } from "@/app/Slot";
import { Editor } from "@/editor/Editor";
import { useAction } from "@/keyboard/actions";
import { Confirm } from "@/ui/Confirm";
import { Lazy } from "@/ui/Lazy";
import { Page } from "@/ui/Page";
import { Problem } from "@/ui/states";

import { Conflict } from "./Conflict";
import { crumbsOf } from "./crumbs";
import { editorName } from "./editorName";
import { ProjectPicker } from "./ProjectPicker";
import classes from "./RecordForm.module.css";
import type { Listed } from "./RecordRow";
import { TagPicker } from "./TagPicker";
import { useRecordForm, valuesOf } from "./useRecordForm";

interface Props {
  kind: Kind;
  /** Left out for a new one. */
  record?: AnyRecord;
  onStartOver: () => void;
}

export function RecordForm({ kind, record, onStartOver }: Props) {
  const navigate = useNavigate();
  const { form, base, version, dirty, draftFits, restored, discard, save } = useRecordForm(kind, record);
  const [cancelling, setCancelling] = useState(false);
  const theirs = save.error?.code === "stale_version" ? (save.error.details.current as AnyRecord) : undefined;

  const submit = () => {
    // Some inputs, such as tags, hand over what was typed only when they are left.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    if (!save.isPending && !theirs && !form.validate().hasErrors) save.mutate({});
  };
  const leave = () => {
    discard();
    void navigate({ href: record ? recordPath(record) : listPath(kind), replace: true });
  };
  const startOver = () => {
    discard();
    onStartOver();
  };
  const outdated = record !== undefined && record.version !== version && !save.isSuccess;
  useEffect(() => {
    if (outdated && !dirty) onStartOver();
  }, [outdated, dirty, onStartOver]);
  useAction({ id: "save", label: "Save", keys: "mod+s", icon: SaveIcon, run: submit });

  const actions = (
    <>
      <Button variant="default" onClick={dirty ? () => setCancelling(true) : leave}>
        Cancel
      </Button>
      <Button loading={save.isPending} onClick={submit}>
        Save
      </Button>
    </>
  );
  const title = `${record ? "Edit" : "New"} ${kind.label.toLowerCase()}`;
  return (
    <Page title={title} crumbs={crumbsOf(kind, record)} actions={actions} width="text">
      <Stack gap="sm">
        {restored && dirty && (
          <Alert role="status" p="xs" px="sm">
            Your unsaved draft is back.{" "}
            <Anchor component="button" inherit underline="always" onClick={startOver}>
              Discard it
            </Anchor>
          </Alert>
        )}
        {outdated && (
          <Alert role="status" color="yellow" p="xs" px="sm">
            Changed meanwhile by {editorName(record.edited_by, record.editor_channel)}. Saving will show both versions.
          </Alert>
        )}
        {!draftFits && (
          <Alert color="yellow" p="xs" px="sm">
            This browser has no room to keep a draft, so save before you leave.
          </Alert>
        )}
        {!theirs && <Refusal error={save.error} onForce={() => save.mutate({ force: true })} />}
        <Textarea
          aria-label="Title"
          placeholder={`${kind.label} title`}
          variant="unstyled"
          autosize
          maxLength={500}
          autoFocus={!record && !form.values.title}
          classNames={{ input: classes.title }}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
            event.preventDefault();
            document.querySelector<HTMLElement>("main [aria-label=Body]")?.focus();
          }}
          {...form.getInputProps("title")}
        />
        <Group gap="xs" align="flex-start">
          {form.values.project_id !== undefined && (
            <ProjectPicker
              size="xs"
              w={200}
              value={form.values.project_id}
              error={form.errors.project_id}
              onChange={(id) => form.setFieldValue("project_id", id)}
            />
          )}
          <TagPicker size="xs" flex="1 1 220px" {...form.getInputProps("tags")} />
        </Group>
        {kind.Fields && (
          <Lazy of={kind.Fields}>
            <kind.Fields form={form} record={record} />
          </Lazy>
        )}
        <Editor
          label="Body"
          placeholder={kind.bodyPlaceholder}
          autoFocus={base.title !== ""}
          initialValue={form.values.body}
          onChange={(body) => form.setFieldValue("body", body)}
        />
        <Slot name="record-form" of={kind.name} kind={kind} form={form} record={record} />
      </Stack>
      {theirs && (
        <Conflict
          base={base}
          mine={form.values}
          theirs={valuesOf(kind, theirs)}
          editor={editorName(theirs.edited_by, theirs.editor_channel)}
          onSave={(values) => save.mutate({ values, over: theirs })}
          onClose={save.reset}
        />
      )}
      {cancelling && (
        <Confirm title="Discard your changes?" verb="Discard" onConfirm={leave} onClose={() => setCancelling(false)}>
          They have not been saved.
        </Confirm>
      )}
    </Page>
  );
}

function Refusal({ error, onForce }: { error: ApiError | null; onForce: () => void }) {
  const existing = error?.details.existing as Listed | undefined;
  if (!existing) return <Problem error={error} />;
  return (
    <Alert color="yellow" p="sm">
      Not saved: this reads almost the same as{" "}
      <Anchor inherit underline="always" component={Link} to={recordPath(existing)}>
        {existing.title}
      </Anchor>
      .
      <Button variant="default" display="block" mt="xs" onClick={onForce}>
        Save anyway
      </Button>
    </Alert>
  );
}
