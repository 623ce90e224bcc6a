import {
  Button,
  ColorSwatch,
  Group,
  Popover,
  Slider,
  Stack,
  Switch,
  Text,
  useComputedColorScheme,
} from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { useNavigate } from "@tanstack/react-router";
import { ScanIcon, SlidersHorizontalIcon, WaypointsIcon } from "lucide-react";
import { useEffect, useEffectEvent, useMemo, useRef, useState } from "react";

import type { Schemas } from "@/api/client";
import { useApi } from "@/api/queries";
import { recordPath } from "@/app/registry";
import { useUrlState } from "@/app/url";
import { ProjectPicker } from "@/records/ProjectPicker";
import { TagFilter } from "@/records/TagPicker";
import { Page } from "@/ui/Page";
import { Empty, Loaded } from "@/ui/states";

import { ForceGraph, type Physics } from "./ForceGraph";
import classes from "./GraphPage.module.css";
import { buildNetwork, type Dot } from "./network";
import { COLORS } from "./paint";

const DEFAULTS = { repulsion: 120, distance: 50, gravity: 8, withTags: true };
const SLIDERS: [keyof Physics, string, number][] = [
  ["repulsion", "Repulsion", 500],
  ["distance", "Link length", 200],
  ["gravity", "Pull to the centre", 40],
];

export default function GraphPage() {
  const [url, setUrl] = useUrlState();
  const filters = { tag: url.tag, project_id: Number(url.project_id) || undefined };
  const graph = useApi("GET /api/graph", filters, { keepPrevious: true });
  const toolbar = (
    <>
      <ProjectPicker
        size="xs"
        w={160}
        placeholder="Any project"
        value={filters.project_id ?? null}
        onChange={(project_id) => setUrl({ project_id })}
      />
      <TagFilter value={url.tag ?? null} onChange={(tag) => setUrl({ tag })} />
      <Text size="xs" c="dimmed" ml="auto" role="status">
        {graph.data && extent(graph.data)}
      </Text>
    </>
  );
  return (
    <Page title="Graph" width="full" toolbar={toolbar}>
      <Loaded query={graph}>
        {(graph) =>
          graph.nodes.length > 0 ? (
            <Drawing key={JSON.stringify(filters)} graph={graph} onTag={(tag) => setUrl({ tag })} />
          ) : (
            <Empty icon={WaypointsIcon} title="Nothing to draw">
              Notes and tasks appear here, joined by their [[links]] and their tags.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}

function extent({ nodes: { length }, total }: Schemas["Graph"]) {
  const all = `${total.toLocaleString()} ${total === 1 ? "record" : "records"}`;
  return length < total ? `Showing the latest ${length.toLocaleString()} of ${all}. Filter to see others.` : all;
}

function Drawing({ graph, onTag }: { graph: Schemas["Graph"]; onTag: (tag: string) => void }) {
  const navigate = useNavigate();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [drawing, setDrawing] = useState<ForceGraph>();
  const [layout, setLayout] = useLocalStorage({
    key: "scribe-graph",
    defaultValue: DEFAULTS,
    getInitialValueInEffect: false,
  });
  const network = useMemo(() => buildNetwork(graph, layout.withTags), [graph, layout.withTags]);
  const colorScheme = useComputedColorScheme();
  const open = useEffectEvent(({ id, kind }: Dot) =>
    typeof id === "string" ? onTag(id) : void navigate({ to: recordPath({ id, kind }) }),
  );

  useEffect(() => {
    const created = new ForceGraph(canvas.current as HTMLCanvasElement, (dot) => open(dot));
    setDrawing(created);
    return () => created.destroy();
  }, []);
  useEffect(() => drawing?.show(network, layout), [drawing, network, layout]);
  useEffect(() => drawing?.repaint(), [drawing, colorScheme]);

  return (
    <>
      <canvas ref={canvas} className={classes.canvas} role="img" aria-label="How notes, tasks and tags connect" />
      <Group gap="sm" className={classes.legend}>
        {Object.entries(COLORS).map(([kind, hue]) => (
          <Group key={kind} gap={5} fz="xs" tt="capitalize">
            <ColorSwatch size={8} withShadow={false} color={`var(--mantine-color-${hue}-5)`} /> {kind}
          </Group>
        ))}
      </Group>
      <Group gap={6} className={classes.controls}>
        <Button variant="default" leftSection={<ScanIcon size={14} />} onClick={() => drawing?.fit()}>
          Fit
        </Button>
        <Popover position="bottom-end" shadow="md" width={240} trapFocus>
          <Popover.Target>
            <Button variant="default" leftSection={<SlidersHorizontalIcon size={14} />}>
              Layout
            </Button>
          </Popover.Target>
          <Popover.Dropdown>
            <Stack gap="sm">
              {SLIDERS.map(([name, label, max]) => (
                <div key={name}>
                  <Text size="xs" mb={4}>
                    {label}
                  </Text>
                  <Slider
                    size="sm"
                    thumbLabel={label}
                    min={1}
                    max={max}
                    value={layout[name]}
                    onChange={(value) => setLayout({ ...layout, [name]: value })}
                  />
                </div>
              ))}
              <Switch
                size="xs"
                label="Show tags"
                checked={layout.withTags}
                onChange={(event) => setLayout({ ...layout, withTags: event.target.checked })}
              />
              <Button variant="default" onClick={() => setLayout(DEFAULTS)}>
                Reset
              </Button>
            </Stack>
          </Popover.Dropdown>
        </Popover>
      </Group>
    </>
  );
}
