import type { ReactElement } from "react";
import { AddedPage } from "../config/AddedPage";
import { ImportPage } from "../config/ImportPage";
import { openTools, useNavigation } from "../navigation/navigation";
import { Playground } from "../playground/Playground";
import { RulesPage } from "../rules/RulesPage";
import { FromCurl } from "../tool-editor/FromCurl";
import { ServerEditor } from "../tool-editor/ServerEditor";
import { ToolEditor } from "../tool-editor/ToolEditor";
import { CatalogPage } from "./CatalogPage";

export default function ToolsPage(): ReactElement {
  const view = useNavigation((it) => it.toolsView);
  switch (view.type) {
    case "list":
      return <CatalogPage />;
    case "curl":
      return <FromCurl />;
    case "import":
      return (
        <ImportPage
          format={view.format}
          onBack={openTools}
          onImported={(saved) => openTools({ type: "added", saved })}
        />
      );
    case "tool":
      return <ToolEditor key={view.name} name={view.name} />;
    case "server":
      return <ServerEditor key={view.name} name={view.name} />;
    case "rules":
      return <RulesPage key={view.tool} tool={view.tool} />;
    case "added":
      return <AddedPage {...view} onDone={openTools} />;
    case "try":
      return <Playground key={view.tool} {...view} />;
  }
}
