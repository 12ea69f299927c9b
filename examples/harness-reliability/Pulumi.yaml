name: harness-reliability
description: A monitored service in Harness, with an SLO and its alerts
runtime: nodejs
main: index.ts
