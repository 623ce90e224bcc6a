import { Anchor } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";

import { recordPath } from "@/app/registry";
import { Time } from "@/ui/Time";

import { KindIcon } from "./KindIcon";
import classes from "./RecordRow.module.css";

/** What a row needs. Summaries, search hits and links all fit. */
export interface Listed {
  id: number;
  kind: string;
  title: string;
  tags?: string[];
  project?: string | null;
  owner?: string | null;
  updated_at?: string;
  superseded_by?: number | null;
}

interface Props {
  record: Listed;
  /** In place of the kind's icon. */
  icon?: ReactNode;
  /** A second line. */
  detail?: ReactNode;
  /** At the right. It may hold buttons. */
  trailing?: ReactNode;
  /** The record cannot be opened. */
  inert?: boolean;
}

const MOST_TAGS = 3;

export function RecordRow({ record, icon, detail, trailing, inert }: Props) {
  const { tags = [] } = record;
  return (
    <li className={classes.row}>
      <span className={classes.control}>{icon ?? <KindIcon kind={record.kind} />}</span>
      <div className={classes.text}>
        {inert ? (
          <span className={classes.title}>{record.title}</span>
        ) : (
          <Link to={recordPath(record)} className={classes.title} data-row>
            {record.title}
          </Link>
        )}
        {detail && <div className={classes.detail}>{detail}</div>}
      </div>
      <span className={classes.tags}>
        {tags.slice(0, MOST_TAGS).map((tag) => (
          <span key={tag}>{tag}</span>
        ))}
        {tags.length > MOST_TAGS && <span>+{tags.length - MOST_TAGS}</span>}
      </span>
      {record.superseded_by && (
        <span className={classes.control}>
          <Anchor size="xs" component={Link} to={`/records/${record.superseded_by}`}>
            Superseded by #{record.superseded_by}
          </Anchor>
        </span>
      )}
      {record.owner && <span className={classes.place}>by {record.owner}</span>}
      {record.project && <span className={classes.place}>{record.project}</span>}
      {trailing && <span className={classes.control}>{trailing}</span>}
      {record.updated_at && (
        <span className={classes.time}>
          <Time at={record.updated_at} />
        </span>
      )}
    </li>
  );
}

/** Holds rows. `framed` draws a border, for a list inside a padded page. */
export function Rows({ framed, children }: { framed?: boolean; children: ReactNode }) {
  return (
    <ul className={classes.rows} data-framed={framed || undefined}>
      {children}
    </ul>
  );
}
