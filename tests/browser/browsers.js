// Starts the system's own browsers, headless and cut off from the network.

/** @import { LaunchOptions } from "puppeteer-core" */
import puppeteer from "puppeteer-core";

/** @type {Record<string, LaunchOptions>} */
const BROWSERS = {
  chromium: {
    browser: "chrome",
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    pipe: true,
    args: [
      // The sandbox does not start as root, or in most containers.
      "--no-sandbox",
      "--disable-gpu",
      "--disable-background-networking",
      "--disable-component-update",
      "--host-resolver-rules=MAP * ~NOTFOUND",
    ],
  },
  firefox: {
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
    // Puppeteer's profile already has updates and telemetry off.
    extraPrefsFirefox: {
      "network.dns.disabled": true,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "dom.push.connection.enabled": false,
      "dom.ipc.processPrelaunch.enabled": false,
    },
  },
};

/** @param {string} name */
export function launch(name) {
  if (!(name in BROWSERS)) throw new Error(`no browser '${name}'; name chromium or firefox`);
  // CTest's limit is the only one, so that a busy machine fails nothing.
  return puppeteer.launch({ ...BROWSERS[name], timeout: 0, protocolTimeout: 0 });
}
