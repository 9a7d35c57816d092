import type { Ack, Client, HostCommand, PlayerCommand } from "ballworld";
import { toast, toastFailure } from "./toasts";

/** Sends a command, and says `done` or why it was refused. A refusal resolves to undefined. */
export async function order(
  client: Client,
  command: HostCommand | PlayerCommand,
  done?: string,
): Promise<Ack | undefined> {
  try {
    const ack = await client.send(command);
    if (done) toast(done, "good");
    return ack;
  } catch (failure) {
    toastFailure(failure);
  }
}
