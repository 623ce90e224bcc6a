import { Slot } from "@/app/Slot";

import { Export } from "./Export";
import { Import } from "./Import";

export default function DataSettings() {
  return (
    <>
      <Import />
      <Export />
      <Slot name="data-settings" />
    </>
  );
}
