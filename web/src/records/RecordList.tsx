import type { UseQueryResult } from "@tanstack/react-query";
import { Fragment, type ReactNode } from "react";

import { Pager } from "@/ui/Pager";
import { Empty, Loaded } from "@/ui/states";

import { RecordRow, Rows, type Listed } from "./RecordRow";

interface Props<Item> {
  query: UseQueryResult<{ items: Item[]; total: number }>;
  /** A `<RecordRow>` with more to it. */
  row?: (item: Item) => ReactNode;
  empty?: ReactNode;
  /** A short list inside a padded page: it gets a border, and no pager. */
  framed?: boolean;
}

export function RecordList<Item extends Listed>({ query, row, empty, framed }: Props<Item>) {
  return (
    <Loaded query={query}>
      {({ items, total }) =>
        total === 0 ? (
          (empty ?? <Empty title="Nothing here yet" />)
        ) : (
          <>
            <Rows framed={framed}>
              {items.map((item) => (
                <Fragment key={item.id}>{row ? row(item) : <RecordRow record={item} />}</Fragment>
              ))}
            </Rows>
            {!framed && <Pager total={total} />}
          </>
        )
      }
    </Loaded>
  );
}
