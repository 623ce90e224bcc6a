import { Button } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { MailCheckIcon } from "lucide-react";

import { useWrite } from "@/api/queries";
import { useUrlState } from "@/app/url";
import { Page } from "@/ui/Page";
import { Empty } from "@/ui/states";

export default function VerifyPage() {
  const [{ token = "" }] = useUrlState();
  const navigate = useNavigate();
  const verify = useWrite("POST /api/auth/verify", {
    done: "Your address is confirmed.",
    onSuccess: () => void navigate({ to: "/settings/account", replace: true }),
  });
  const button = (
    <Button loading={verify.isPending} onClick={() => verify.mutate({ token })}>
      Confirm
    </Button>
  );
  return (
    <Page title="Confirm your address">
      <Empty icon={MailCheckIcon} title="Use the address that this link was sent to?" action={button}>
        You will sign in with it from now on.
      </Empty>
    </Page>
  );
}
