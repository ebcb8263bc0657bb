"""Times dressing on a slow phone against asking the server from it, as ratios within one run.

python -m lab.bench.device
"""

import importlib
import shutil
import statistics
from collections import defaultdict
from itertools import cycle, islice

from playwright.sync_api import BrowserContext, Page, ViewportSize, expect, sync_playwright

from tests.browser.devices import Phone, Server
from tests.running import PATIENCE_SECONDS, plan_site, wait_for

ITEMS = 500
ROUNDS = 25
OPENINGS = 15
CPU_SLOWDOWN = 4
DELAY_MS = 100
_OCCASIONS = ("work", "dinner", "gym", "formal", "casual")
_FLAGS = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
_SCREEN: ViewportSize = {"width": 390, "height": 844}

_FILL = """
from accounts.models import Closet
from lab.bench.suggestions import fill_closet
fill_closet(Closet.objects.get(), size={items}, days=90, seed=1)
"""
_LOAD = """(path) => Object.entries(joinedModules)
  .find(([url]) => url.includes(`/offline/${path}.`))[1]"""
_READ_DRAWING = f"""async () => {{
  const load = {_LOAD};
  return (await load("app/device").opened).recall(load("app/last-drawing").LAST_DRAWING);
}}"""
_DROP_DRAWING = f"""async () => {{
  const load = {_LOAD};
  await (await load("app/device").opened).keep(load("app/last-drawing").LAST_DRAWING, null);
}}"""
# These two give the time taken and the outfit. The first starts from the device's store.
_DRESS = """async (occasion) => {
  const load = LOAD;
  const { opened, TABLES } = load("app/device");
  const client = await opened;
  const { dressFor } = load("dressing/dressed");
  window.tables ??= await client.recall(TABLES);
  const start = performance.now();
  const records = await client.read();
  const ask = { on: records.today, occasion, sentence: "", event_id: "", pinned_ids: [] };
  const { result } = await dressFor(window.tables, records, ask);
  return [performance.now() - start, result.outfit.map((worn) => worn.piece.id)];
}""".replace("LOAD", _LOAD)
_ASK = """async (occasion) => {
  const start = performance.now();
  const answer = await (await fetch(`/api/v1/today/?occasion=${occasion}`)).json();
  return [performance.now() - start, answer.recommendation.map((item) => item.id)];
}"""
# Until the new outfit is laid out, which is before its pictures are painted.
_TAP = """async (occasion) => {
  const view = document.querySelector("#view");
  const drawn = new Promise((go) => new MutationObserver(go).observe(view, { childList: true }));
  const start = performance.now();
  view.querySelector(`.chips a[href$="=${occasion}"]`).click();
  await drawn;
  view.getBoundingClientRect();
  return performance.now() - start;
}"""
_NOTE_OPENING = """new MutationObserver(() => {
  if (document.querySelector(".summary")) window.openedAt ??= performance.now();
  if (document.documentElement?.hasAttribute("data-drawn")) window.drawnAt ??= performance.now();
}).observe(document, { childList: true, subtree: true, attributeFilter: ["data-drawn"] })"""


def slow_down(page: Page, *, delay_ms: int = 0) -> None:
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    if delay_ms:
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", {"latency": delay_ms, **unlimited})


def time_opening(page: Page, occasion: str = "casual") -> float:
    page.goto(f"/?occasion={occasion}")
    return float(page.wait_for_function("() => window.openedAt").json_value())


def time_device_opening(device: Page, *, is_afresh: bool) -> tuple[float, float]:
    """Until Today shows, and until it has been worked out, so that a tap no longer waits."""
    if is_afresh:
        device.evaluate(_DROP_DRAWING)
    shown = time_opening(device)
    # What the device does next must not fall on the server's turn.
    worked_out = float(device.wait_for_function("() => window.drawnAt").json_value())
    wait_for(lambda: device.evaluate(_READ_DRAWING))
    return shown, worked_out


def measure(device: Page, browsing: Page) -> tuple[dict[str, list[tuple[float, float]]], list[str]]:
    """The device's time and the server's. They take turns, so a busy moment falls on both."""
    times: dict[str, list[tuple[float, float]]] = defaultdict(list)
    time_device_opening(device, is_afresh=False)
    for _round in range(OPENINGS):
        shown, worked_out = time_device_opening(device, is_afresh=False)
        loaded = time_opening(browsing)
        times["Opening Today"].append((shown, loaded))
        times["  until no tap has to wait"].append((worked_out, loaded))
        shown, _ = time_device_opening(device, is_afresh=True)
        times["  with no drawing kept"].append((shown, time_opening(browsing)))
    # The device is offline, so whatever it asks of the network fails.
    calls: list[str] = []
    device.context.on("requestfailed", lambda request: calls.append(request.url))
    for occasion in islice(cycle(_OCCASIONS), ROUNDS):
        (dressed, outfit), (asked, answer) = (
            device.evaluate(_DRESS, occasion),
            browsing.evaluate(_ASK, occasion),
        )
        if outfit != answer or asked < DELAY_MS:
            raise SystemExit(f"For {occasion}, the outfits differ or the link had no delay.")
        times["Dressing"].append((dressed, asked))
    for occasion in islice(cycle(_OCCASIONS), 2 * len(_OCCASIONS)):
        tapped = device.evaluate(_TAP, occasion)
        times["From a tap to the new page"].append((tapped, time_opening(browsing, occasion)))
    # Sync keeps looking for the server on its own timer, whatever the person does.
    return times, [url for url in calls if "/api/v1/sync/" not in url]


def open_page(context: BrowserContext) -> Page:
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    context.add_init_script(_NOTE_OPENING)
    return context.new_page()


def main() -> None:
    # Points every outside address at loopback.
    importlib.import_module("tests.settings")
    with plan_site(WEARLY_OPEN_SIGNUP="true") as site, sync_playwright() as playwright:
        site.run("prepare")
        Server(site).start()
        expect.set_options(timeout=PATIENCE_SECONDS * 1000)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_FLAGS)
        device = open_page(browser.new_context(base_url=site.url, viewport=_SCREEN))
        phone = Phone(device)
        phone.enter_new_account()
        site.run("shell", "-c", _FILL.format(items=ITEMS))
        phone.sync()
        browsing = open_page(
            browser.new_context(
                base_url=site.url,
                viewport=_SCREEN,
                service_workers="block",
                storage_state=device.context.storage_state(),
            )
        )
        device.context.set_offline(True)
        slow_down(device)
        slow_down(browsing, delay_ms=DELAY_MS)
        times, calls = measure(device, browsing)
    print(f"{'Median':28}{'Device':>10}{'Server':>10}{'Ratio':>7}")
    for name, pairs in times.items():
        own, asked = (statistics.median(each) for each in zip(*pairs, strict=True))
        print(f"{name:28}{own:7.0f} ms{asked:7.0f} ms{own / asked:7.2f}")
    print(f"\nNetwork calls while the device dressed: {len(calls)}", *calls, sep="\n  ")


if __name__ == "__main__":
    main()
