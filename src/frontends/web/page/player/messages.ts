import { byId } from "../shared/dom.ts";

const noticeMilliseconds = 10_000;
let noticeTimer = 0;

export function notify(message: string): void {
  byId("notice").textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => byId("notice").replaceChildren(), noticeMilliseconds);
}

export function showProblem(message: string): void {
  byId("problem").textContent = message && `This game is not complete.\n${message}`;
}

export function dismissMessages(): void {
  notify("");
  showProblem("");
}
