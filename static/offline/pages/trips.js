// The list of trips, on the device.

import { find } from "../../site/dom.js";
import { fill } from "../app/fill.js";
import { startPage } from "../app/page.js";
import { describeTrip, listTrips } from "./packing.js";

startPage({
  draw({ records }) {
    const { today } = records;
    const trips = listTrips(records).sort((one, other) => one.start.localeCompare(other.start));
    /** @param {Sync.Trip} trip */
    const drawRow = (trip) => fill("row", describeTrip(records, trip));
    const ahead = trips.filter((trip) => trip.end >= today).map(drawRow);
    const past = trips.filter((trip) => trip.end < today).map(drawRow);
    find("#view", Element).replaceChildren(fill("trips", { ahead, past: past.reverse() }));
  },
});
