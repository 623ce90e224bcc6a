import { ActionIcon } from "@mantine/core";
import { useTimeout } from "@mantine/hooks";
import { CheckIcon, CopyIcon } from "lucide-react";
import { useRef, useState } from "react";

import classes from "./Copyable.module.css";

/** A block of code with a copy button. `label` says what it is: "the install line". */
export function Copyable({ label, children: text }: { label: string; children: string }) {
  const [copied, setCopied] = useState(false);
  const reset = useTimeout(() => setCopied(false), 1500);
  const code = useRef<HTMLPreElement>(null);
  const copy = async () => {
    if (isSecureContext) await navigator.clipboard.writeText(text);
    else {
      // Plain HTTP, as on a home network, has no clipboard API.
      getSelection()?.selectAllChildren(code.current as Node);
      document.execCommand("copy");
    }
    setCopied(true);
    reset.start();
  };
  return (
    <div className={classes.block} role="group" aria-label={label}>
      <pre ref={code} tabIndex={0}>
        {text}
      </pre>
      <ActionIcon aria-label={copied ? "Copied" : `Copy ${label}`} onClick={copy}>
        {copied ? <CheckIcon /> : <CopyIcon />}
      </ActionIcon>
    </div>
  );
}
