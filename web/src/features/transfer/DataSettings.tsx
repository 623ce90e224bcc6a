import { Slot } from "@/app/Slot";

export default function DataSettings() {
  return <Slot name="data-settings" />;
}
