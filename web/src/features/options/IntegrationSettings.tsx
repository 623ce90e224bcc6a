import { Slot } from "@/app/Slot";

export default function IntegrationSettings() {
  return <Slot name="integration-settings" />;
}
