import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  build: {
    // The content security policy allows no font from a data: address.
    assetsInlineLimit: 0,
    // Each file is a round trip through the shell, so all that a start needs is in one.
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: "start", tags: ["$initial"] }] } } },
    reportCompressedSize: false,
  },
});
