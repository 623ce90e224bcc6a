import { ActionIcon, Badge, Group, Menu, Switch, TextInput } from "@mantine/core";
import { EllipsisIcon } from "lucide-react";
import { useState } from "react";

import type { Schemas } from "@/api/client";
import { useApi, useWrite } from "@/api/queries";
import { useUrlState } from "@/app/url";
import { Confirm } from "@/ui/Confirm";
import { DataTable } from "@/ui/DataTable";
import { Pager, usePaging } from "@/ui/Pager";
import { Section } from "@/ui/Section";
import { Loaded } from "@/ui/states";
import { Time } from "@/ui/Time";

import { Invites } from "./Invites";

export default function UserSettings() {
  const registration = useApi("GET /api/settings/registration");
  const setRegistration = useWrite("PATCH /api/settings/registration", { done: "Saved." });
  const [{ q = "" }, setUrl] = useUrlState();
  const users = useApi("GET /api/admin/users", { q, ...usePaging() }, { keepPrevious: true });
  const filter = (
    <TextInput
      aria-label="Find a user"
      placeholder="Find a user"
      defaultValue={q}
      onChange={(event) => setUrl({ q: event.target.value })}
    />
  );
  return (
    <>
      <Section title="Registration">
        <Loaded query={registration}>
          {({ is_open }) => (
            <Switch
              label="Anyone who can reach Scribe may create an account"
              checked={is_open}
              onChange={(event) => setRegistration.mutate({ is_open: event.target.checked })}
            />
          )}
        </Loaded>
      </Section>
      <Invites />
      <Section title="Users" actions={filter}>
        <Loaded query={users}>
          {({ items, total }) => (
            <>
              <DataTable
                label="All users"
                rows={items}
                columns={{
                  Name: (user) => user.name,
                  Email: (user) => user.email,
                  Status: (user) => (
                    <Group gap={4}>
                      {user.is_admin && <Badge>Admin</Badge>}
                      {user.disabled_at && <Badge color="red">Disabled</Badge>}
                      {!user.email_verified && <Badge color="gray">Unconfirmed</Badge>}
                    </Group>
                  ),
                  Joined: (user) => <Time at={user.created_at} />,
                  Actions: (user) => <UserMenu key={user.id} user={user} />,
                }}
              />
              <Pager total={total} />
            </>
          )}
        </Loaded>
      </Section>
    </>
  );
}

function UserMenu({ user: { id, name, email, ...user } }: { user: Schemas["UserListing"] }) {
  const update = useWrite("PATCH /api/admin/users/{id}");
  const remove = useWrite("DELETE /api/admin/users/{id}");
  const [asking, setAsking] = useState<"disable" | "remove">();
  const close = () => setAsking(undefined);
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon aria-label={`Manage ${name}`}>
            <EllipsisIcon />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {!user.email_verified && (
            <Menu.Item onClick={() => update.mutate({ id, email })}>Confirm the address</Menu.Item>
          )}
          <Menu.Item onClick={() => update.mutate({ id, is_admin: !user.is_admin })}>
            {user.is_admin ? "Remove as admin" : "Make admin"}
          </Menu.Item>
          <Menu.Item
            onClick={() => (user.disabled_at ? update.mutate({ id, is_disabled: false }) : setAsking("disable"))}
          >
            {user.disabled_at ? "Enable" : "Disable"}
          </Menu.Item>
          <Menu.Item color="red" onClick={() => setAsking("remove")}>
            Remove
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {asking === "disable" && (
        <Confirm
          title={`Disable ${name}?`}
          verb="Disable"
          onConfirm={() => update.mutate({ id, is_disabled: true })}
          onClose={close}
        >
          Their sessions end and their keys are revoked at once. Their records stay.
        </Confirm>
      )}
      {asking === "remove" && (
        <Confirm
          title={`Remove ${name} for good?`}
          verb="Remove"
          onConfirm={() => remove.mutate({ id })}
          onClose={close}
        >
          Their own records and projects are deleted. What they wrote in others’ projects stays there, and what others
          wrote in theirs goes back to its authors.
        </Confirm>
      )}
    </>
  );
}
