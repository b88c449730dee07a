import { lazy } from "react";
import { Route, Switch } from "wouter";
import { codeOf } from "./code.ts";
import { Entrance } from "./Entrance.tsx";
import { Learner } from "./learner/Learner.tsx";
import "./rooms.css";

const Teacher = lazy(() => import("./teacher/Teacher.tsx"));

export default function Rooms() {
  return (
    <Switch>
      <Route path="/r/:code">{({ code }) => <Learner key={code} code={codeOf(code)} />}</Route>
      <Route path="/workshop/:code/:view?">
        {({ code, view }) => <Teacher key={code} code={codeOf(code)} presenting={view === "present"} />}
      </Route>
      <Route component={Entrance} />
    </Switch>
  );
}
