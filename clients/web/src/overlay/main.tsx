import { mount } from "../ui/mount";
import "../event/event.css";
import "../event/show.css";
import "./overlay.css";
import { Overlay } from "./overlay";

mount(<Overlay />);
