/** This browser's side of notifications: its permission, and its subscription. */

/* eslint-disable compat/compat -- `canNotify` guards it all. */

import { recall, remember } from "../table/storage.js";

const STORAGE_KEY = "batak.push";

const { member, login, worker } = document.getElementById("push")?.dataset ?? {};

export const isLoggedIn = member !== undefined;

/** Not without HTTPS, nor on an iPhone, unless the site is on its home screen. */
const canNotify =
  "serviceWorker" in navigator && "Notification" in window && "PushManager" in window;

/**
 * Who turned notifications on here, when the site last confirmed it, and the kinds that they want.
 * @returns {{member?: string, confirmed?: string, topics?: string[]}}
 */
function consent() {
  return recall(STORAGE_KEY, {});
}

/** @returns {"on" | "off" | "denied" | "install" | "unable"} */
export function standing() {
  if (!canNotify) return Reflect.get(navigator, "standalone") === false ? "install" : "unable";
  if (Notification.permission === "denied") return "denied";
  const hasAgreed = isLoggedIn && consent().member === member;
  return hasAgreed && Notification.permission === "granted" ? "on" : "off";
}

/** @param {string} topic */
export function wants(topic) {
  return standing() === "on" && (consent().topics?.includes(topic) ?? false);
}

/** For a press on a button, since only then may a page ask. */
export async function turnOn() {
  if ((await Notification.requestPermission()) === "granted") await subscribe();
}

export async function turnOff() {
  await post("/push/unsubscribe/");
  remember(STORAGE_KEY, {});
  await (await (await navigator.serviceWorker.ready).pushManager.getSubscription())?.unsubscribe();
}

/** A subscription ends with its login, and a browser may drop it. So each day it is told again. */
export async function renew(evenIfConfirmed = false) {
  if (standing() === "on" && (evenIfConfirmed || consent().confirmed !== today()))
    await subscribe();
}

/** Those about this page, which the member is now looking at. */
export async function closeNotifications() {
  if (standing() !== "on") return;
  const registration = await navigator.serviceWorker.ready;
  const tag = location.pathname + location.search;
  for (const shown of await registration.getNotifications({ tag })) shown.close();
}

export async function installWorker() {
  if (worker) await navigator.serviceWorker?.register(worker, { scope: "/" });
}

function today() {
  return `${login} ${new Date().toDateString()}`;
}

async function subscribe() {
  await installWorker();
  const { pushManager } = await navigator.serviceWorker.ready;
  const { key } = await (await fetch("/push/key/")).json();
  const letters = atob(key.replaceAll("-", "+").replaceAll("_", "/"));
  const applicationServerKey = Uint8Array.from(letters, (letter) => letter.charCodeAt(0));

  const old = await pushManager.getSubscription();
  const oldKey = new Uint8Array(old?.options.applicationServerKey ?? new ArrayBuffer(0));
  const isCurrent = oldKey.join() === applicationServerKey.join();
  if (!isCurrent) await old?.unsubscribe();
  const subscription = isCurrent
    ? old
    : await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });

  const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
  const response = await post(`/push/subscribe/?zone=${zone}`, JSON.stringify(subscription));
  remember(STORAGE_KEY, { member, confirmed: today(), topics: (await response.json()).topics });
}

/** Its message is the site's own, for the member to read. */
export class Refusal extends Error {}

/**
 * @param {string} url
 * @param {string} [body]
 */
async function post(url, body) {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  const response = await fetch(url, { method: "POST", body, headers });
  if (!response.ok) throw new Refusal((await response.json()).message);
  return response;
}
