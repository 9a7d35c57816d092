import { mount } from "../ui/mount";
import "../event/event.css";
import "../event/show.css";
import "./screen.css";
import "./raffle-show.css";
import { localize } from "../ui/i18n";
import { Screen } from "./screen";

mount(<Screen />, localize("Big screen", "大屏幕"));
