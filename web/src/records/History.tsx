import { Button, Group, Modal, SegmentedControl, Text } from "@mantine/core";
import { useState } from "react";

import { useApi, useWrite } from "@/api/queries";
import type { AnyRecord } from "@/app/feature";
import { useMe } from "@/app/session";
import { Markdown } from "@/markdown/Markdown";
import { Loaded } from "@/ui/states";
import { Time } from "@/ui/Time";

import { Changes } from "./Changes";
import { editorName } from "./editorName";
import classes from "./History.module.css";
import { canEdit } from "./roles";

const PAGE_SIZE = 100;

export default function History({ record, onClose }: { record: AnyRecord; onClose: () => void }) {
  const me = useMe();
  const [offset, setOffset] = useState(0);
  const [chosen, setChosen] = useState(record.version);
  const versions = useApi("GET /api/records/{id}/versions", { id: record.id, limit: PAGE_SIZE, offset });
  const turn = (label: string, step: number) => (
    <Button variant="subtle" flex="none" onClick={() => setOffset(offset + step * PAGE_SIZE)}>
      {label}
    </Button>
  );
  return (
    <Modal opened onClose={onClose} title="History" size={1040}>
      <div className={classes.layout}>
        <div className={classes.versions}>
          <Loaded query={versions}>
            {({ items, total }) => (
              <>
                {offset > 0 && turn("Newer versions", -1)}
                {items.map(({ version, created_at, editor, editor_channel, editor_session }) => (
                  <button
                    key={version}
                    type="button"
                    className={classes.version}
                    aria-current={version === chosen}
                    onClick={() => setChosen(version)}
                  >
                    <b>
                      Version {version} {version === record.version && "(current)"}
                    </b>
                    <Time at={created_at} full />
                    <span title={editor_session ?? undefined}>
                      By {editorName(editor === me.name ? null : (editor ?? "a removed user"), editor_channel)}
                      {editor_session && `, session ${editor_session.slice(0, 8)}`}
                    </span>
                  </button>
                ))}
                {offset + PAGE_SIZE < total && turn("Older versions", 1)}
              </>
            )}
          </Loaded>
        </div>
        <Version record={record} version={chosen} onRestored={onClose} />
      </div>
    </Modal>
  );
}

function Version({ record, version, onRestored }: { record: AnyRecord; version: number; onRestored: () => void }) {
  const [view, setView] = useState("Changes");
  const { id } = record;
  const other = view === "Since then" ? record.version : version - 1;
  const shown = useApi("GET /api/records/{id}/versions/{version}", { id, version });
  const compared = useApi("GET /api/records/{id}/versions/{version}", { id, version: other }, { enabled: other > 0 });
  const restore = useWrite("POST /api/records/{id}/versions/{version}/restore", {
    done: `Restored version ${version}.`,
    onSuccess: onRestored,
  });
  return (
    <div className={classes.shown}>
      <Group justify="space-between" mb="md">
        <SegmentedControl size="xs" data={["Changes", "Since then", "Text"]} value={view} onChange={setView} />
        {canEdit(record) && version !== record.version && (
          <Button loading={restore.isPending} onClick={() => restore.mutate({ id, version })}>
            Restore this version
          </Button>
        )}
      </Group>
      <Loaded query={shown}>
        {({ title, content }) => {
          if (view === "Text") {
            return (
              <>
                <Text fw={600} size="xl" mb="sm">
                  {title}
                </Text>
                <Markdown>{String(content.body ?? "")}</Markdown>
              </>
            );
          }
          if (other === 0) return <Changes before={{}} after={content} />;
          return (
            <Loaded query={compared}>
              {({ content: other }) =>
                view === "Changes" ? (
                  <Changes before={other} after={content} />
                ) : (
                  <Changes before={content} after={other} />
                )
              }
            </Loaded>
          );
        }}
      </Loaded>
    </div>
  );
}
