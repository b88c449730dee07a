/** Where every virtual clock starts: 2024-01-01 00:00:00 UTC. */
export const EPOCH = 1_704_067_200_000;
