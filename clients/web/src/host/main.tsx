import { mount } from "../ui/mount";
import "../event/event.css";
import "./host.css";
import "./panels.css";
import "./raffle/raffle.css";
import "./scene/scene.css";
import { localize } from "../ui/i18n";
import { Host } from "./host";

mount(<Host />, localize("Host", "主持台"));
