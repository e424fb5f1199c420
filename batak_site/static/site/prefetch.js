/** Safari ignores a link that asks for a prefetch, but keeps what a script has fetched. */

for (const link of document.querySelectorAll("link")) {
  if (link.rel === "prefetch" && !link.relList.supports("prefetch")) {
    fetch(link.href)
      .then((response) => response.blob())
      .catch(() => {});
  }
}
