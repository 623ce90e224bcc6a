import { useState } from "react";

import { useApi } from "@/api/queries";
import type { Kind } from "@/app/feature";
import { useRouteId } from "@/app/url";
import { Loaded, Loading } from "@/ui/states";

import { RecordForm } from "./RecordForm";

export default function FormPage({ kind }: { kind: Kind }) {
  const id = useRouteId();
  const [attempt, setAttempt] = useState(0);
  const query = useApi("GET /api/records/{id}", { id }, { enabled: id > 0 });
  const form = { kind, onStartOver: () => setAttempt(attempt + 1) };
  if (!id) return <RecordForm key={attempt} {...form} />;
  // Once open, the form stays, whatever becomes of the record.
  if (query.data) return <RecordForm key={attempt} {...form} record={query.data} />;
  return <Loaded query={query}>{() => <Loading />}</Loaded>;
}
