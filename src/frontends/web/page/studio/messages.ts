import { byId, messageOf } from "../shared/dom.ts";

/** Shows a message until it is dismissed. It lies above any dialog. */
export function tell(text: string): void {
  byId("message-text").textContent = text;
  const dialog = byId<HTMLDialogElement>("message");
  if (!dialog.open) dialog.showModal();
}

/** Does what a user has asked for, and tells them if it fails. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    tell(messageOf(error));
  }
}
