import { z } from "zod";

const [text, texts, flag, whole] = [z.string(), z.array(z.string()), z.boolean(), z.int32()];
const pairs = z.record(text, text);
const amounts = z.strictObject({ cpu: text, memory: text }).partial();
const toleration = z.strictObject({ key: text, operator: text, value: text, effect: text, tolerationSeconds: whole });

const kubernetes = z.strictObject({
  annotations: pairs,
  disableNamespaceCreation: flag,
  imagePullPolicy: text,
  labels: pairs,
  namespace: text,
  namespaced: flag,
  nodeSelector: pairs,
  resources: z.strictObject({ limits: amounts, requests: amounts }).partial(),
  runAsGroup: whole,
  runAsUser: whole,
  serviceAccount: text,
  tolerations: z.array(toleration.partial()),
});

const data = z.strictObject({
  blacklistedNamespaces: texts,
  collectionWindowInMin: whole,
  cron: z.strictObject({ expression: text }).partial(),
  enableBatchResources: flag,
  enableNodeAgent: flag,
  enableOrphanedPod: flag,
  namespaceSelector: text,
  nodeAgentSelector: text,
  observedNamespaces: texts,
});

export const agentConfig = z
  .strictObject({
    collectorImage: text,
    imagePullSecrets: texts,
    kubernetes: kubernetes.partial(),
    logWatcherImage: text,
    mtls: z.strictObject({ certPath: text, keyPath: text, secretName: text, url: text }).partial(),
    proxy: z.strictObject({ httpProxy: text, httpsProxy: text, noProxy: text, url: text }).partial(),
    skipSecureVerify: flag,
  })
  .partial()
  .extend({ data: data.partial() });
