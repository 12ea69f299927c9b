export { getOrchestratorConfig, orchestratorConfig } from "./config";
export { orchestrator } from "./orchestrator";
export { getOrchestrator } from "./getOrchestrator";
