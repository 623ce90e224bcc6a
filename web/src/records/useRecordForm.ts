import { useForm } from "@mantine/form";
import { useMutation } from "@tanstack/react-query";
import { useBlocker, useNavigate } from "@tanstack/react-router";
import { useEffect, useRef, useState } from "react";

import { request, type ApiError } from "@/api/client";
import { queryClient, refresh, showNotices } from "@/api/queries";
import type { AnyRecord, Kind } from "@/app/feature";
import { recordPath } from "@/app/registry";
import { useMe } from "@/app/session";
import { useUrlState } from "@/app/url";

import { draftKey, forgetDraft, keepDraft, readDraft, type Draft, type Values } from "./drafts";
import { changedFields } from "./merge";

export function valuesOf(kind: Kind, source: Record<string, unknown>): Values {
  const blank = { title: "", body: "", tags: [], ...(kind.name !== "project" && { project_id: null }), ...kind.fields };
  return Object.fromEntries(
    Object.entries(blank).map(([name, value]) => [name, source[name] === undefined ? value : source[name]]),
  ) as Values;
}

/** `/notes/new?title=Deploys&project_id=3&tags=ops` fills in those fields. */
function fromUrl(url: Partial<Record<string, string>>) {
  const typed = (name: string, text = "") => (name.endsWith("_id") ? Number(text) : name === "tags" ? [text] : text);
  return Object.fromEntries(Object.entries(url).map(([name, text]) => [name, typed(name, text)]));
}

interface Save {
  values?: Values;
  /** The record that these values are meant to replace, after a conflict. */
  over?: AnyRecord;
  force?: boolean;
}

/** A record's form: its values, their draft in this browser, and saving. */
export function useRecordForm(kind: Kind, record?: AnyRecord) {
  const navigate = useNavigate();
  const [url] = useUrlState();
  const key = draftKey(useMe().id, record?.id ?? `${kind.name}?${new URLSearchParams(url as Record<string, string>)}`);
  const [restored] = useState(() => readDraft(key));
  const [{ base, version, values: initialValues }] = useState((): Draft => {
    const base = valuesOf(kind, record ?? fromUrl(url));
    return restored ?? { base, values: base, version: record?.version };
  });
  const form = useForm<Values>({
    initialValues: valuesOf(kind, initialValues),
    validate: {
      title: (title) => (title.trim() ? null : "A title is needed."),
      project_id: (id) => (id || !kind.needsProject ? null : "A project is needed."),
    },
  });
  const dirty = Object.keys(changedFields(base, form.values)).length > 0;

  const finished = useRef(false);
  const [draftFits, setDraftFits] = useState(true);
  useEffect(() => {
    if (dirty && !finished.current) setDraftFits(keepDraft(key, { values: form.values, base, version }));
    else forgetDraft(key);
  }, [key, dirty, form.values, base, version]);
  useBlocker({
    disabled: draftFits || !dirty,
    shouldBlockFn: () => !finished.current && !confirm("This browser has no room for the draft. Leave and lose it?"),
  });

  const discard = () => {
    finished.current = true;
    forgetDraft(key);
  };

  const save = useMutation<AnyRecord, ApiError, Save>({
    mutationFn: async ({ values = form.getValues(), over, force }) => {
      const collection = kind.api.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
      if (!record) return request(`POST ${kind.api}`, { ...values, force });
      const changes = changedFields(over ? valuesOf(kind, over) : base, values);
      if (Object.keys(changes).length === 0) return over ?? record;
      return request(`PATCH ${collection}/${record.id}`, { ...changes, version: over?.version ?? version });
    },
    onSuccess: async (saved) => {
      discard();
      showNotices(saved);
      queryClient.setQueryData(["GET /api/records/{id}", { id: saved.id }], saved);
      await navigate({ to: recordPath(saved), replace: true });
      void refresh();
    },
  });

  return { form, base, version, dirty, draftFits, restored: restored !== undefined, discard, save };
}
