// The vendor gives each of these services a host of its own.

/** Discovery tells clients of this one. */
export const BILLING_PATH = "/billing-ng";

export const MARKETPLACE_PATH = "/cpln-marketplace";
