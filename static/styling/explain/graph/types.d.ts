// What the server says to draw, and the little of vis-network that the viewer calls.

interface SceneNode {
  id: string;
  label: string;
  type: string;
  layer: string;
  weight: number;
  x: number;
  y: number;
  picture: string;
  /** Written on its dot. */
  mark: string;
  isFaded: boolean;
}

/** The name of a cluster, which hangs from this point. */
interface SceneCaption {
  label: string;
  hub: string;
  x: number;
  y: number;
}

type SceneEdge = [from: string, to: string, stroke: "plain" | "dashed" | "faint" | "unseen"];

interface Scene {
  isChart: boolean;
  nodes: SceneNode[];
  captions: SceneCaption[];
  edges: SceneEdge[];
}

/** The theme and the frame that a scene is painted for. `scale` is the zoom. */
interface SceneLook {
  inks: Record<string, string>;
  font: string;
  width: number;
  scale: number;
  isChart: boolean;
}

declare namespace vis {
  class DataSet {
    constructor(rows: object[]);
    add(rows: object[]): void;
    update(rows: object[]): void;
    remove(ids: (string | number)[]): void;
  }

  class Network {
    constructor(container: HTMLElement, data: { nodes: DataSet; edges: DataSet }, options: object);
    on(event: "click", listener: (click: { nodes: (string | number)[] }) => void): void;
    on(event: "afterDrawing", listener: (pen: CanvasRenderingContext2D) => void): void;
    on(event: "zoom", listener: () => void): void;
    moveTo(view: { position?: { x: number; y: number }; scale?: number }): void;
    getScale(): number;
    getSelectedNodes(): (string | number)[];
    selectNodes(ids: string[]): void;
    destroy(): void;
  }
}
