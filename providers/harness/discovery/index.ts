export { discoveryAgent, getDiscoveryAgent } from "./agent";
export { discoverySetting, getDiscoverySetting } from "./setting";
