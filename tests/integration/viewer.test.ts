/** Drives the viewer in Chromium, on its real server, by the mouse and by what the page shows. */

import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { tilesNear, type Vec3 } from "@navkiln/navkiln";
import type { Page } from "playwright-core";
import { createViewerHandler } from "../../examples/viewer/handler.ts";
import { withPage } from "../support/browser.ts";
import { compress, GltfFile, SQUARE } from "../support/gltf.ts";

const MARKUP = "<img src=x onerror=alert(1)><b>";

/** A floor of 3 by 3 tiles, whose middle the camera looks at. */
const FLOOR = `o ${MARKUP}\nv 0 0 0\nv 0 0 48\nv 48 0 48\nv 48 0 0\nf 1 2 3 4\n`;
const GRID = { tileCells: 64 };

/** Acts on the page as a user would, and reads what it shows. */
class Viewer {
  constructor(readonly page: Page) {}

  async drop(name: string, content: string | Uint8Array) {
    const bytes = [...typeof content === "string" ? new TextEncoder().encode(content) : content];
    const dataTransfer = await this.page.evaluateHandle(({ name, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    }, { name, bytes });
    await this.page.dispatchEvent("canvas", "drop", { dataTransfer });
  }

  /** Waits for the level with this name to be baked. */
  async opened(name: string) {
    await this.page.locator("#level-name").getByText(name, { exact: true }).waitFor();
    await this.baked();
  }

  baked() {
    return this.page.locator("#stream[aria-busy=false]").waitFor();
  }

  press(name: string) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** The pixel at an offset from the middle of the canvas. */
  async pixel(right: number, down: number): Promise<[number, number]> {
    const { x, y, width, height } = (await this.page.locator("canvas").boundingBox())!;
    return [x + width / 2 + right, y + height / 2 + down];
  }

  async click(right: number, down: number) {
    await this.page.mouse.click(...await this.pixel(right, down));
  }

  async text(selector: string) {
    return await this.page.locator(selector).innerText();
  }

  /** The tiles that the map shows with a status. */
  async tiles(status: string) {
    const squares = this.page.locator(`#map [data-status=${status}]`);
    return (await squares.evaluateAll((all) => all.map((square) => square.dataset.tile))).sort();
  }

  async pathLength() {
    return Number((await this.text("#path")).match(/^Path of ([\d.]+) m/)?.[1]);
  }

  async crate() {
    return (await this.text("#result")).match(/^Crate at \((.*)\)$/)![1].split(", ").map(Number) as unknown as Vec3;
  }

  /** What is drawn around the middle of the canvas, clear of the buttons and captions over it. */
  async picture() {
    const [x, y] = await this.pixel(-100, -100);
    return (await this.page.screenshot({ clip: { x, y, width: 200, height: 200 } })).toString("base64");
  }
}

Deno.test("the viewer in Chromium", async (t) => {
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, await createViewerHandler());
  const home = `http://127.0.0.1:${server.addr.port}/`;

  await withPage(async (page) => {
    const viewer = new Viewer(page), complaints: string[] = [];
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    page.on("request", (request) => request.url().startsWith(home) || complaints.push(`Fetched ${request.url()}`));
    await page.setViewportSize({ width: 1040, height: 640 });
    await page.goto(home);

    await t.step("the samples stream in, and show a path", async () => {
      await viewer.opened("courtyard.obj");
      assertMatch(await viewer.text("#times"), /^16 of 16 in \d+ ms, first in \d+ ms/);
      assert(await viewer.pathLength() > 50);
      await viewer.press("Ravine");
      await viewer.opened("ravine.json");
      assert(await viewer.pathLength() > 30);
    });

    await t.step("a dropped file is baked, then unchanged, then stored, each in its own tint", async () => {
      await viewer.drop(`${MARKUP}.obj`, FLOOR);
      await viewer.opened(`${MARKUP}.obj`);
      assertEquals((await viewer.tiles("baked")).length, 9);
      const pictures = new Set([await viewer.picture()]);
      for (const [button, status] of [["Ask again", "unchanged"], ["Forget and ask", "stored"]]) {
        await viewer.press(button);
        await viewer.baked();
        assertEquals((await viewer.tiles(status)).length, 9);
        pictures.add(await viewer.picture());
      }
      assertEquals(pictures.size, 3);
    });

    await t.step("two clicks find a path, and a crate changes it and only its own tiles", async () => {
      await viewer.click(-25, 0);
      await viewer.click(25, 0);
      const straight = await viewer.pathLength();
      assert(straight > 5 && straight < 12, `${straight} m`);

      await viewer.press("Crate");
      await viewer.click(0, 0);
      await viewer.baked();
      assertEquals([await viewer.tiles("baked"), (await viewer.tiles("unchanged")).length], [["1, 1"], 8]);
      assert(await viewer.pathLength() > straight + 0.5);

      await page.mouse.move(...await viewer.pixel(0, -3));
      await page.mouse.down();
      await page.mouse.move(...await viewer.pixel(110, 35), { steps: 2 });
      await page.mouse.up();
      await viewer.baked();
      // Half of the crate's side, and a tile's border of five cells.
      const reached = tilesNear(GRID, await viewer.crate(), 1 + 1.25).map(({ x, z }) => `${x}, ${z}`);
      assertEquals([await viewer.tiles("baked"), reached], [["2, 1"], ["2, 1"]]);
      assertEquals([await viewer.tiles("stored"), (await viewer.tiles("unchanged")).length], [["1, 1"], 7]);
      assertEquals(await viewer.pathLength(), straight);
    });

    await t.step("a tile shows each of its stages, and its report", async () => {
      await page.locator('#map [data-tile="2, 1"]').click();
      await page.locator("#legend").getByText("within the agent's radius of an edge").waitFor();
      assertMatch(await viewer.text("#report"), /polygons\s+[1-9]/);
      const pictures = new Set<string>();
      for (const view of ["Voxels", "Open space", "Regions", "Contours", "Polygons", "Detail", "Back to the navmesh"]) {
        await viewer.press(view);
        pictures.add(await viewer.picture());
      }
      assertEquals(pictures.size, 7);
    });

    await t.step("a file name or an id with markup stays text", async () => {
      await viewer.press("Inspect");
      await viewer.click(-60, 0);
      assertStringIncludes(await viewer.text("#result"), `${MARKUP} at (`);
      await viewer.drop(
        "bad.json",
        JSON.stringify({ meshes: [{ id: MARKUP, vertices: [0, 0, 0], indices: [0, 0, 7] }] }),
      );
      await page.locator("#notices .error").getByText(MARKUP).waitFor();
      await viewer.drop(`${MARKUP}2.obj`, "v 1,5 0 0\n");
      await page.locator("#notices .error").getByText(`${MARKUP}2.obj`).waitFor();
      assertEquals(await viewer.text("#level-name"), `${MARKUP}.obj`);
      assertEquals(await page.locator("b, img[onerror]").count(), 0);
    });

    await t.step("the agent and the cells can be changed, and a bad setting is explained", async () => {
      const set = async (name: string, value: string) => {
        await page.locator(`[name=${name}]`).fill(value);
        await page.locator(`[name=${name}]`).blur();
        await viewer.baked();
      };
      await set("tileCells", "3");
      assertStringIncludes(await viewer.text("#notices"), "tileCells is 3");
      await set("tileCells", "96");
      assertEquals(await viewer.tiles("baked"), ["0, 0", "0, 1", "1, 0", "1, 1"]);
      await set("radius", "30");
      await page.locator('#map [data-tile="0, 0"]').click();
      await page.locator("#verdict").getByText("narrower than the agent").waitFor();
      await set("radius", "0.5");
    });

    await t.step("Draco and meshopt files are decoded", async () => {
      const file = new GltfFile();
      file.root({ mesh: file.mesh(file.primitive(SQUARE)), scale: [20, 1, 20] });
      for (const method of ["draco", "meshopt"] as const) {
        await viewer.drop(`${method}.glb`, await compress(file.glb(), method));
        await viewer.opened(`${method}.glb`);
        assertMatch(await viewer.text("#times"), /^1 of 1 /);
        assertEquals(await page.locator("#notices li").count(), 0);
      }
    });

    await t.step("a heightmap is read, and a Z-up file gets a hint that mends it", async () => {
      await viewer.drop("plain.r16", new Uint8Array(Uint16Array.from({ length: 81 }, (_, i) => 900 + i).buffer));
      await viewer.opened("plain.r16");
      assertMatch(await viewer.text("#times"), /^36 of 36 /);
      await viewer.drop("z-up.obj", "v 1 1 0.1\nv 20 1 0.1\nv 20 20 0.1\nv 1 20 0.1\nf 1 2 3 4\n");
      await viewer.opened("z-up.obj");
      assertMatch(await viewer.text("#notices"), /looks Z-up[^]*No tile has ground/);
      await page.getByText("How to read files", { exact: true }).click();
      await page.getByLabel("Z is up").check();
      await page.locator('#map [data-tile="0, -1"]').waitFor();
      await viewer.baked();
      assertEquals(await page.locator("#notices li").count(), 0);
    });

    await t.step("in the meadow the herd wears a trail, and the route shifts", async () => {
      await viewer.press("Meadow");
      await viewer.opened("the meadow");
      const before = await viewer.text("#path");
      await page.locator("#path").filter({ hasNotText: before }).waitFor({ timeout: 60_000 });
      await viewer.press("Pause");
      await viewer.baked();
      assert(await viewer.pathLength() > 99);
      assert((await viewer.tiles("unchanged")).length >= 12);
    });

    assertEquals(complaints, []);
  });
});
