import { Button, Group, SimpleGrid, Text } from "@mantine/core";

import { useApi, useWrite } from "@/api/queries";
import { DataTable } from "@/ui/DataTable";
import { Section } from "@/ui/Section";
import { Loaded } from "@/ui/states";

const LARGEST_TABLES = 8;

const megabytes = (bytes: number) => `${(bytes / 2 ** 20).toFixed(1)} MB`;

export function InstanceState() {
  const vacuum = useWrite("POST /api/admin/vacuum", { done: "The vacuum has started." });
  const reindex = useWrite("POST /api/admin/reindex", { done: "Reindexing has started." });
  const upkeep = (
    <Group gap="xs">
      <Button variant="default" onClick={() => vacuum.mutate({})}>
        Vacuum
      </Button>
      <Button variant="default" onClick={() => reindex.mutate({})}>
        Reindex
      </Button>
    </Group>
  );
  return (
    <Loaded query={useApi("GET /api/admin/state")}>
      {(state) => {
        const jobs = Object.entries(state.jobs).map(([status, count]) => `${count} ${status}`);
        const facts = {
          ...state.versions,
          Embedder: `${state.embedder}, ${state.pending_embeddings.toLocaleString()} pending`,
          Model: state.embedding_model,
          "Job queue": jobs.join(", ") || "empty",
        };
        return (
          <>
            <Section title="State">
              <SimpleGrid component="dl" cols={{ base: 2, sm: 4 }} m={0}>
                {Object.entries(facts).map(([name, value]) => (
                  <div key={name}>
                    <Text component="dt" size="xs" c="dimmed">
                      {name}
                    </Text>
                    <Text component="dd" size="sm">
                      {value}
                    </Text>
                  </div>
                ))}
              </SimpleGrid>
            </Section>
            <Section title="Database" description={`${megabytes(state.database_bytes)} in all.`} actions={upkeep}>
              <DataTable
                label="Largest tables"
                rows={state.tables.slice(0, LARGEST_TABLES)}
                columns={{
                  Table: (table) => table.name,
                  Rows: (table) => table.rows.toLocaleString(),
                  Size: (table) => megabytes(table.bytes),
                }}
              />
            </Section>
          </>
        );
      }}
    </Loaded>
  );
}
