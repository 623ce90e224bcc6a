import { Suspense, useDeferredValue, useEffect, type ReactNode } from "react";

const loaded = new WeakSet<object>();

interface Props {
  /** The `lazy` component that the children hold. */
  of: object;
  fallback?: ReactNode;
  children: ReactNode;
}

/** `Suspense` that does not keep its fallback for React's minimum of 300 ms, since a deferred render never shows it. */
export function Lazy({ of, fallback, children }: Props) {
  const ready = useDeferredValue(true, loaded.has(of));
  useEffect(() => {
    if (ready) loaded.add(of);
  }, [ready, of]);
  return <Suspense fallback={fallback}>{ready ? children : fallback}</Suspense>;
}
