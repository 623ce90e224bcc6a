/* global self, caches, fetch, URL */

// These are all that is ever cached here, so the cache holds nothing private. The browser keeps the app's code.
const OFFLINE = ["/offline.html", "/offline.css"];

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open("offline").then((cache) => cache.addAll(OFFLINE)));
  self.skipWaiting();
});

self.addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  const isPage = event.request.mode === "navigate" && !pathname.startsWith("/api/");
  if (isPage || OFFLINE.includes(pathname)) {
    event.respondWith(fetch(event.request).catch(() => caches.match(isPage ? OFFLINE[0] : pathname)));
  }
});
