import { useState } from "preact/hooks";
import { Button } from "../ui/button";
import { Field, Form } from "../ui/field";
import { localize } from "../ui/i18n";
import { Logo } from "../ui/icon";

const t = localize(
  {
    title: "Host console",
    how: "Open your private host link. To see it, run this where the server runs:",
    field: "Host link or token",
    refused: "That link is not this server's host link.",
    submit: "Open the console",
  },
  {
    title: "主持台",
    how: "请打开你的主持人专用链接。在服务器所在的机器上运行以下命令即可查看：",
    field: "主持人链接或令牌",
    refused: "这不是本服务器的主持人链接。",
    submit: "进入主持台",
  },
);

export function SignIn(props: { refused: boolean; onSubmit: (linkOrToken: string) => void }) {
  const [text, setText] = useState("");
  return (
    <main class="card sign-in">
      <Logo />
      <h1>{t.title}</h1>
      <p class="muted">{t.how}</p>
      <code class="command">ballworld host-link</code>
      <Form class="stack" onSubmit={() => props.onSubmit(text.trim())}>
        <Field label={t.field} error={props.refused ? t.refused : undefined}>
          {(control) => (
            <input
              {...control}
              type="password"
              autocomplete="off"
              required
              onInput={(event) => setText(event.currentTarget.value)}
            />
          )}
        </Field>
        <Button type="submit" kind="primary">
          {t.submit}
        </Button>
      </Form>
    </main>
  );
}
