import { Button, Group, Modal, Radio, Stack, Textarea } from "@mantine/core";
import { useForm } from "@mantine/form";

import { useWrite } from "@/api/queries";
import { RecordPicker } from "@/records/RecordPicker";
import { Problem } from "@/ui/states";

import { STATUSES, type Status } from "./status";

const MEANINGS: Record<Status, string> = {
  instance: "It is a snippet’s code, or a faithful copy.",
  variant: "It departs from a snippet on purpose.",
  one_off: "There is nothing to reuse.",
  unclassified: "Take a classification back.",
};

interface Props {
  shapeIds: number[];
  onDone?: () => void;
  onClose: () => void;
}

export function ClassifyDialog({ shapeIds, onDone, onClose }: Props) {
  const form = useForm({
    initialValues: { status: "instance" as Status, snippet_id: null as number | null, reason: "" },
  });
  const { status, snippet_id } = form.values;
  const hasSnippet = status === "instance" || status === "variant";
  const classify = useWrite("POST /api/shapes/classify", {
    quiet: true,
    onSuccess: () => {
      onDone?.();
      onClose();
    },
  });
  const submit = form.onSubmit((values) =>
    classify.mutate({ ...values, shape_ids: shapeIds, snippet_id: hasSnippet ? snippet_id : null }),
  );
  return (
    <Modal opened onClose={onClose} title={`Classify ${shapeIds.length} ${shapeIds.length === 1 ? "shape" : "shapes"}`}>
      <form onSubmit={submit}>
        <Stack>
          <Radio.Group aria-label="Classification" {...form.getInputProps("status")}>
            <Stack gap="xs">
              {(Object.keys(STATUSES) as Status[]).map((value) => (
                <Radio key={value} value={value} label={STATUSES[value].label} description={MEANINGS[value]} />
              ))}
            </Stack>
          </Radio.Group>
          {hasSnippet && (
            <RecordPicker
              kind="snippet"
              label="Snippet"
              placeholder="Each shape’s own or proposed one"
              value={snippet_id}
              onChange={(id) => form.setFieldValue("snippet_id", id)}
            />
          )}
          {status !== "unclassified" && (
            <Textarea label="Why" required={status === "variant"} autosize {...form.getInputProps("reason")} />
          )}
          <Problem error={classify.error} />
          <Group justify="flex-end">
            <Button type="submit" loading={classify.isPending}>
              Save
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
