// Calls to the server. A refusal is thrown as an ApiError.

import { language, t } from "./language/translate.js";
import { recall, remember } from "./storage.js";

export class ApiError extends Error {
  constructor({ status = 0, detail, hint = null, steps = [] }) {
    super(detail);
    Object.assign(this, { status, detail, hint, steps });
  }
}

/** Take the token out of the address, so that no bookmark or screenshot holds it. */
export function adoptToken() {
  const token = new URLSearchParams(location.search).get("token");
  if (token) {
    remember("token", token.replace(/[^\w-]/g, ""));
    history.replaceState(null, "", `/${location.hash}`);
  }
  return Boolean(recall("token"));
}

async function request(method, path, body) {
  // Read each time: after a restart, opening the new link in any tab revives this one too.
  const headers = { Authorization: `Bearer ${recall("token")}`, "Accept-Language": language() };
  if (body !== undefined && !(body instanceof Blob)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  let response;
  try {
    response = await fetch(`/api/${path}`, { method, headers, body });
  } catch {
    throw new ApiError({
      detail: t("The workbench's server does not answer."),
      hint: t("Start it again with “eos web”, and open the link that it prints."),
    });
  }
  if (response.ok) return response.json();
  const refusal = await response.json().catch(() => ({ detail: response.statusText }));
  throw new ApiError({ ...refusal, status: response.status });
}

/** `?a=1&b=2`, without the empty values. */
export function queryString(values) {
  const query = String(new URLSearchParams(Object.entries(values).filter(([, value]) => value)));
  return query && `?${query}`;
}

export const api = {
  get: (path, query = {}) => request("GET", path + queryString(query)),
  post: (path, body = {}) => request("POST", path, body),
  put: (path, body) => request("PUT", path, body),
  patch: (path, body) => request("PATCH", path, body),
  delete: (path) => request("DELETE", path),
};

/** The core's closed word lists and limits. `main.js` fills it before any screen opens. */
export const vocabulary = {};
