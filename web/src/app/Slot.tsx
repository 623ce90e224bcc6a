import { Lazy } from "@/ui/Lazy";

import type { SlotProps } from "./feature";
import { slotEntries } from "./registry";

/** All that features have registered for one place. */
export function Slot<Name extends keyof SlotProps>(props: { name: Name; of?: string } & SlotProps[Name]) {
  const { name, of, ...passed } = props;
  return slotEntries(name, of).map(({ component: Entry }, index) => (
    <Lazy key={index} of={Entry}>
      <Entry {...passed} />
    </Lazy>
  ));
}
