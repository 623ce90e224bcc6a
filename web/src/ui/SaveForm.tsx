import { Button, Group, Stack } from "@mantine/core";
import { useForm, type UseFormReturnType } from "@mantine/form";
import type { ReactNode } from "react";

interface Props<Values extends Record<string, unknown>> {
  initial: Values;
  /** From `useWrite`. */
  write: { isPending: boolean };
  onSave: (values: Values, form: UseFormReturnType<Values>) => void;
  verb?: string;
  /** Buttons beside the one that saves. */
  actions?: ReactNode;
  children: (form: UseFormReturnType<Values>) => ReactNode;
}

/** A column of inputs with one button. */
export function SaveForm<Values extends Record<string, unknown>>(props: Props<Values>) {
  const { initial, write, onSave, verb = "Save", actions, children } = props;
  const form = useForm<Values>({ initialValues: initial });
  return (
    <form onSubmit={form.onSubmit((values) => onSave(values, form))}>
      <Stack maw={460}>
        {children(form)}
        <Group gap="xs">
          <Button type="submit" loading={write.isPending}>
            {verb}
          </Button>
          {actions}
        </Group>
      </Stack>
    </form>
  );
}
