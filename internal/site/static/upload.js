// Refuses a file over the limit before it is sent, so that nothing typed is lost.
"use strict";
const upload = document.getElementById("upload");
upload.addEventListener("change", () => {
  if (upload.files[0]?.size > Number(upload.dataset.maxBytes)) {
    upload.value = "";
    const error = document.getElementById("robots-error");
    error.textContent = "The file is over the limit of 1 MiB; crawlers read only its first 500 KiB.";
    error.hidden = false;
  }
});
