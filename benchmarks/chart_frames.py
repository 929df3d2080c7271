"""How smoothly the chart pans and zooms in Chromium: `python -m benchmarks.chart_frames`."""

import asyncio
import json
import statistics
import tempfile
from pathlib import Path

from playwright.async_api import async_playwright

from tests.browser.seats import launch_chromium
from tests.browser.test_chart import MOUNT, hex_mesh
from tests.support.server_process import ServerProcess

MESHES = [(40, 25), (125, 80)]
MOVES = """async () => {
  const surface = document.querySelector(".chart-surface");
  const wheel = deltaY => new WheelEvent("wheel", {deltaY, clientX: 600, clientY: 400});
  const pointer = (type, clientX) =>
    new PointerEvent(type, {pointerId: 1, isPrimary: true, buttons: 1, clientX, clientY: 400});
  const events = [
    ...Array.from({length: 80}, () => wheel(-8)),
    pointer("pointerdown", 300),
    ...Array.from({length: 80}, (_, step) => pointer("pointermove", 310 + 8 * step)),
    ...Array.from({length: 80}, () => wheel(8)),
  ];
  const frames = [];
  let last = await new Promise(requestAnimationFrame);
  for (const event of events) {
    surface.dispatchEvent(event);
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - last);
    last = now;
  }
  return frames;
}"""
TWO_FRAMES = (
    "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame);"
    " return performance.now() }"
)


async def measure(url: str) -> None:
    async with async_playwright() as playwright:
        browser = await launch_chromium(playwright)
        for width, height in MESHES:
            eidos = hex_mesh(width, height)
            for index, eido in enumerate(eidos):
                row, column = divmod(index, width)
                if (column / width - 0.5) ** 2 + (row / height - 0.5) ** 2 > 0.15:
                    eido["terrain"] = "sea"
            page = await browser.new_page(viewport={"width": 1440, "height": 900})
            await page.goto(f"{url}/editor.html")
            await page.wait_for_selector("input")
            start = await page.evaluate(TWO_FRAMES)
            await page.evaluate(MOUNT, json.dumps({"eidos": eidos, "marks": {}}))
            drawn = await page.evaluate(TWO_FRAMES)
            session = await page.context.new_cdp_session(page)
            await session.send("Performance.enable", {"timeDomain": "threadTicks"})
            frames = await page.evaluate(MOVES)
            metrics = (await session.send("Performance.getMetrics"))["metrics"]
            busy = next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")
            print(
                f"{len(eidos)} Eidos: laid out and drawn in {drawn - start:.0f} ms;"
                f" frames: median {statistics.median(frames):.0f} ms,"
                f" 95th percentile {statistics.quantiles(frames, n=20)[-1]:.0f} ms,"
                f" longest {max(frames):.0f} ms;"
                f" the page's thread: {1000 * busy / len(frames):.1f} ms of CPU a frame"
            )
            await page.close()
        await browser.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, ServerProcess(Path(folder)) as server:
        asyncio.run(measure(server.url))
