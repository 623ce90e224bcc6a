import { Anchor, Button, Group, Modal, Radio, Stack, Text, Textarea } from "@mantine/core";
import { useForm } from "@mantine/form";
import { Link } from "@tanstack/react-router";
import { CircleCheckIcon, CircleDashedIcon, ClockIcon, GitForkIcon } from "lucide-react";
import { useState } from "react";

import type { Schemas } from "@/api/client";
import { useWrite } from "@/api/queries";

export const STATES = {
  unanswered: { label: "Unanswered", color: "gray", Icon: CircleDashedIcon },
  adopted: { label: "Adopted", color: "teal", Icon: CircleCheckIcon },
  variant: { label: "Variant", color: "violet", Icon: GitForkIcon },
  owed: { label: "Owed", color: "orange", Icon: ClockIcon },
};

interface Props {
  idea: Schemas["FamilyRow"];
  standing: Schemas["Standing"];
}

/** One project's answer, which opens to be changed. */
export function Standing({ idea, standing }: Props) {
  const [answering, setAnswering] = useState(false);
  const { label, color, Icon } = STATES[standing.state];
  const icon = <Icon size={14} color={`var(--mantine-color-${color}-6)`} />;
  return (
    <Stack gap={4} align="flex-start">
      {standing.can_answer && !idea.retired ? (
        <Button
          variant="default"
          size="compact-xs"
          leftSection={icon}
          aria-label={`${label}: ${idea.title}, in ${standing.project}`}
          onClick={() => setAnswering(true)}
        >
          {label}
        </Button>
      ) : (
        <Group gap={6} fz="xs" wrap="nowrap">
          {icon} {label}
        </Group>
      )}
      {standing.needs_review && (
        <Text size="xs" fw={600}>
          Revised since: needs another look
        </Text>
      )}
      {standing.reason && (
        <Text size="xs" c="dimmed" maw={260} style={{ overflowWrap: "anywhere" }}>
          {standing.reason}
        </Text>
      )}
      {standing.task_id && (
        <Anchor size="xs" py={4} component={Link} to={`/tasks/${standing.task_id}`}>
          Task #{standing.task_id}
        </Anchor>
      )}
      {answering && <AnswerDialog idea={idea} standing={standing} onClose={() => setAnswering(false)} />}
    </Stack>
  );
}

function AnswerDialog({ idea, standing, onClose }: Props & { onClose: () => void }) {
  const form = useForm({
    initialValues: {
      answer: standing.state === "unanswered" ? "adopted" : standing.state,
      reason: standing.reason ?? "",
    },
  });
  const answer = useWrite("POST /api/ideas/{id}/answer", { onSuccess: onClose });
  return (
    <Modal opened onClose={onClose} title={idea.title}>
      <form
        onSubmit={form.onSubmit((values) => answer.mutate({ id: idea.id, project_id: standing.project_id, ...values }))}
      >
        <Stack>
          <Radio.Group label={`In ${standing.project}`} {...form.getInputProps("answer")}>
            <Stack gap="xs" mt="xs">
              <Radio value="adopted" label="Adopted" description="The project does this." />
              <Radio value="variant" label="Variant" description="It does something else, for a reason." />
              <Radio value="owed" label="Owed" description="It should, and a task is filed." />
            </Stack>
          </Radio.Group>
          <Textarea
            label="Reason"
            autosize
            minRows={2}
            maxLength={4000}
            required={form.values.answer === "variant"}
            {...form.getInputProps("reason")}
          />
          <Button type="submit" ml="auto" loading={answer.isPending}>
            Answer
          </Button>
        </Stack>
      </form>
    </Modal>
  );
}
