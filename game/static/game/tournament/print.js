import { byId } from "../table/dom.js";

byId("print").addEventListener("click", () => print());
