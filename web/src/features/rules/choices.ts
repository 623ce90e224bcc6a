import { useApi } from "@/api/queries";

export function useMoments() {
  const moments = useApi("GET /api/moments").data?.items ?? [];
  return moments.map(({ name, title }) => ({ value: name, label: title }));
}

export function useTopics() {
  const books = useApi("GET /api/rulebooks").data?.items ?? [];
  return books.flatMap((book) =>
    book.topics.map((topic) => ({ value: String(topic.id), label: `${book.title} / ${topic.title}` })),
  );
}
