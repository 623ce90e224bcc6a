export const canEdit = (record: { role: string }) => record.role !== "viewer";

/** Owners delete, and so do editors inside a project. */
export const canDelete = (record: { role: string; project_id: number | null }) =>
  record.role === "owner" || (record.project_id !== null && canEdit(record));
