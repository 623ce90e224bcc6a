import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import type { Plugin } from "vite";

const MANTINE = join(import.meta.dirname, "node_modules/@mantine");
const CLASS = /m_[0-9a-f]{6,8}\b/g;

const read = (...path: string[]) => readFileSync(join(...path), "utf8");

function textOf(folder: string, extension: RegExp) {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => extension.test(name));
  return files.map((name) => read(folder, name)).join("\n");
}

/** The class names of the components that the app names, and of those that they are made of. */
function usedClasses() {
  const components = join(MANTINE, "core/esm/components");
  const names = readdirSync(components);
  const code =
    textOf(join(import.meta.dirname, "src"), /\.tsx?$/) + textOf(join(MANTINE, "notifications/esm"), /\.mjs$/);
  const imported = code.match(/\{[^{}]*\} from "@mantine\/core"/g)?.join() ?? "";
  const used = new Set(names.filter((name) => new RegExp(`\\b${name}`).test(imported)));
  const classes = new Set<string>(textOf(join(MANTINE, "core/esm/utils"), /\.mjs$/).match(CLASS));
  for (const name of used) {
    const source = textOf(join(components, name), /\.mjs$/);
    for (const found of source.match(CLASS) ?? []) classes.add(found);
    for (const other of names) if (source.includes(`../${other}/`)) used.add(other);
  }
  return classes;
}

/** Leaves out the styles of Mantine's unused components, which would otherwise be part of the first load. */
export function onlyUsedMantineStyles(): Plugin {
  return {
    name: "only-used-mantine-styles",
    apply: "build",
    config() {
      const used = usedClasses();
      const isDead = (selector: string) => selector.match(CLASS)?.every((name) => !used.has(name));
      const prune = {
        postcssPlugin: "prune",
        Rule(rule: import("postcss").Rule) {
          if (rule.source?.input.file?.includes("@mantine/core") && rule.selectors.every(isDead)) rule.remove();
        },
      };
      return { css: { postcss: { plugins: [prune] } } };
    },
  };
}
