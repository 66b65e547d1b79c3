import { create } from "zustand";
import { toApiError } from "../../backend/apiError";
import type { ApiError } from "../../backend/types";

export const useJobProgress = create<Record<string, { done: number; total: number } | undefined>>(() => ({}));

export const noteJobProgress = (job: string, done: number, total: number) =>
  useJobProgress.setState({ [job]: { done, total } });

/** A job is running while it has neither a result nor an error. */
export type Job<Asked, Result> = { asked: Asked; result?: Result; error?: ApiError };

export const isRunning = (job?: Job<unknown, unknown>) => !!job && !job.result && !job.error;

/** Keeps the jobs of one kind by name. They outlive any page, since their requests have been paid for. */
export function jobsOf<Asked, Result>(work: (job: string, asked: Asked) => Promise<Result>) {
  const useJobs = create<Record<string, Job<Asked, Result> | undefined>>(() => ({}));

  async function start(job: string, asked: Asked) {
    if (isRunning(useJobs.getState()[job])) return;
    useJobProgress.setState({ [job]: undefined });
    useJobs.setState({ [job]: { asked } });
    try {
      useJobs.setState({ [job]: { asked, result: await work(job, asked) } });
    } catch (thrown) {
      useJobs.setState({ [job]: { asked, error: toApiError(thrown) } });
    }
  }

  return { start, useJob: (job: string) => useJobs((jobs) => jobs[job]) };
}
