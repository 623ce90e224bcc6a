import { Button, Modal, MultiSelect, TextInput } from "@mantine/core";
import { UsersIcon } from "lucide-react";
import { useState } from "react";

import type { Schemas } from "@/api/client";
import { useApi, useWrite } from "@/api/queries";
import { Confirm } from "@/ui/Confirm";
import { DataTable } from "@/ui/DataTable";
import { Pager, usePaging } from "@/ui/Pager";
import { SaveForm } from "@/ui/SaveForm";
import { Section } from "@/ui/Section";
import { Empty, Loaded } from "@/ui/states";

export default function GroupSettings() {
  const groups = useApi("GET /api/groups", usePaging());
  const [editing, setEditing] = useState<number | "new">();
  const [deleting, setDeleting] = useState<Schemas["GroupSummary"]>();
  const remove = useWrite("DELETE /api/groups/{id}");
  const close = () => setEditing(undefined);
  return (
    <Section
      title="Groups"
      description="Anyone can share with a group, and its members then have that role."
      actions={<Button onClick={() => setEditing("new")}>New group</Button>}
    >
      <Loaded query={groups}>
        {({ items, total }) =>
          total === 0 ? (
            <Empty icon={UsersIcon} title="No groups yet" />
          ) : (
            <>
              <DataTable
                label="All groups"
                rows={items}
                columns={{
                  Name: (group) => group.name,
                  Members: (group) => group.member_count,
                  Actions: (group) => (
                    <>
                      <Button variant="subtle" color="gray" onClick={() => setEditing(group.id)}>
                        Edit
                      </Button>
                      <Button variant="subtle" color="gray" onClick={() => setDeleting(group)}>
                        Delete
                      </Button>
                    </>
                  ),
                }}
              />
              <Pager total={total} />
            </>
          )
        }
      </Loaded>
      {editing && (
        <Modal opened onClose={close} title={editing === "new" ? "New group" : "Edit group"}>
          {editing === "new" ? <GroupForm onDone={close} /> : <StoredGroup id={editing} onDone={close} />}
        </Modal>
      )}
      {deleting && (
        <Confirm
          title={`Delete ${deleting.name}?`}
          verb="Delete"
          onConfirm={() => remove.mutate({ id: deleting.id })}
          onClose={() => setDeleting(undefined)}
        >
          Its members lose whatever was shared with the group.
        </Confirm>
      )}
    </Section>
  );
}

function StoredGroup({ id, onDone }: { id: number; onDone: () => void }) {
  return (
    <Loaded query={useApi("GET /api/groups/{id}", { id })}>
      {(group) => <GroupForm key={group.members.join()} group={group} onDone={onDone} />}
    </Loaded>
  );
}

function GroupForm({ group, onDone }: { group?: Schemas["FullGroup"]; onDone: () => void }) {
  const [q, setQ] = useState("");
  const users = useApi("GET /api/admin/users", { q }, { keepPrevious: true }).data?.items ?? [];
  const create = useWrite("POST /api/groups", { onSuccess: onDone });
  const update = useWrite("PATCH /api/groups/{id}", { onSuccess: onDone });
  return (
    <SaveForm
      initial={{ name: group?.name ?? "", members: group?.members ?? [] }}
      write={group ? update : create}
      onSave={(values) => (group ? update.mutate({ id: group.id, ...values }) : create.mutate(values))}
    >
      {(form) => (
        <>
          <TextInput label="Name" data-autofocus {...form.getInputProps("name")} />
          <MultiSelect
            label="Members"
            searchable
            hidePickedOptions
            onSearchChange={setQ}
            data={[...new Set([...form.values.members, ...users.map(({ email }) => email)])]}
            {...form.getInputProps("members")}
          />
        </>
      )}
    </SaveForm>
  );
}
