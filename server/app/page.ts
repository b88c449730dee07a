import { extname, sep } from "node:path";
import fastifyStatic from "@fastify/static";
import type { FastifyInstance } from "fastify";

/** Serves the built page. A path that names no file gets index.html, whose router decides what to show. */
export async function page(app: FastifyInstance, { root }: { readonly root: string }): Promise<void> {
  await app.register(fastifyStatic, {
    root,
    preCompressed: true,
    cacheControl: false,
    setHeaders(reply, path) {
      const namedByContent = path.includes(`${sep}assets${sep}`);
      reply.header("cache-control", namedByContent ? "public, max-age=31536000, immutable" : "no-cache");
    },
  });
  app.setNotFoundHandler((request, reply) => {
    const isRoute = ["GET", "HEAD"].includes(request.method) && !extname(request.url.replace(/\?.*/, ""));
    return isRoute ? reply.sendFile("index.html") : reply.code(404).send("Not found.");
  });
}
