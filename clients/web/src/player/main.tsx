import { mount } from "../ui/mount";
import "./player.css";
import { PlayerPage } from "./page";

mount(<PlayerPage />);
