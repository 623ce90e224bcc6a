import { ActionIcon } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { Link } from "@tanstack/react-router";
import { ChevronRightIcon, MenuIcon } from "lucide-react";
import { createContext, use, type ReactNode } from "react";

import { Slot } from "@/app/Slot";

import classes from "./Page.module.css";

export const OpenSidebarContext = createContext(() => {});

interface Props {
  title: string;
  /** The pages above this one. */
  crumbs?: { label: string; to: string }[];
  /** Buttons at the right of the header. */
  actions?: ReactNode;
  /** A row below the header, for filters. */
  toolbar?: ReactNode;
  /** `full` runs from edge to edge, for lists and canvases. The others are padded and centred. */
  width?: "text" | "wide" | "full";
  /** The content has its own `h1`. */
  ownHeading?: boolean;
  children: ReactNode;
}

/** The frame of every page inside the shell. */
export function Page({ title, crumbs = [], actions, toolbar, width = "wide", ownHeading, children }: Props) {
  useDocumentTitle(`${title} · Scribe`);
  const Title = ownHeading ? "span" : "h1";
  return (
    <>
      <header className={classes.header}>
        <ActionIcon hiddenFrom="sm" ml={-6} aria-label="Open navigation" onClick={use(OpenSidebarContext)}>
          <MenuIcon size={18} />
        </ActionIcon>
        {crumbs.map(({ label, to }) => (
          <span key={to} className={classes.crumb}>
            <Link to={to} activeOptions={{ exact: true }}>
              {label}
            </Link>
            <ChevronRightIcon size={13} />
          </span>
        ))}
        <Title className={classes.title}>{title}</Title>
        <div className={classes.actions}>
          {actions}
          <Slot name="header" />
        </div>
      </header>
      {toolbar && <div className={classes.toolbar}>{toolbar}</div>}
      <div className={classes.content} data-width={width}>
        {children}
      </div>
    </>
  );
}
