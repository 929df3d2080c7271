// A classic script, so that the theme is set before anything is painted.
{
  let theme = null;
  try {
    theme = localStorage.getItem("errante.theme");
  } catch {
    // Storage is blocked: follow the system.
  }
  if (theme !== "light" && theme !== "dark") {
    theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  }
  document.documentElement.dataset.theme = theme;
}
